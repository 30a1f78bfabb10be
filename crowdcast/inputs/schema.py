"""The columns of each input, and the other names that they go by."""

from dataclasses import dataclass
from enum import Enum, auto


class Kind(Enum):
    ID = auto()
    TEXT = auto()
    TIME = auto()
    NUMBER = auto()


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    required: bool = False
    aliases: tuple[str, ...] = ()  # letter case, spaces and underscores never matter


INPUTS = {
    "tasks": (
        Column("job_id", Kind.ID, required=True),
        Column(
            "submitted_at",
            Kind.TIME,
            required=True,
            aliases=("TaskSubmitedTimestamp", "TaskSubmittedTimestamp"),
        ),
        Column("task_id", Kind.ID),
        Column("contributor_id", Kind.ID),
        Column("time_on_task_ms", Kind.NUMBER, aliases=("TimeOnTaskInMs",)),
        Column("text_content", Kind.TEXT),
        Column("n_tokens", Kind.NUMBER, aliases=("NumberOfTokens",)),
        Column("item_id", Kind.ID),
        Column("label", Kind.TEXT),
        Column("reward", Kind.NUMBER),
    ),
    "jobs": (
        Column("job_id", Kind.ID, required=True),
        Column("title", Kind.TEXT),
        Column("description", Kind.TEXT),
        Column("job_type", Kind.ID),
        Column("language", Kind.ID, aliases=("LanguageRequirement",)),
        Column("entities", Kind.TEXT),
        Column("n_entities", Kind.NUMBER, aliases=("NumberOfEntities",)),
        Column("created_at", Kind.TIME, aliases=("CreationDate",)),
        Column("target_tasks", Kind.NUMBER),
        Column("target_tokens", Kind.NUMBER),
        Column("deadline_at", Kind.TIME),
        Column("closed_at", Kind.TIME),
        Column("hourly_rate", Kind.NUMBER),
        Column("reward", Kind.NUMBER),
        Column("readability", Kind.NUMBER),
    ),
}
