"""The columns of each input, and the other names that they go by."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto


class Kind(Enum):
    ID = auto()  # text that is compared, so it is trimmed and put in one Unicode form
    TEXT = auto()
    TIME = auto()
    NUMBER = auto()
    COUNT = auto()
    SHARE = auto()  # a fraction, or a percentage with its sign
    DURATION = auto()
    YES_NO = auto()  # as people write it; stored as 1 or 0
    FLAG = auto()


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    required: bool = False
    aliases: tuple[str, ...] = ()  # letter case, spaces and underscores never matter
    public: bool = True  # the others are filled only by a platform's field map
    is_deadline: bool = False  # so a bare date means the end of that day

    @property
    def is_parsed(self) -> bool:
        return self.kind not in (Kind.ID, Kind.TEXT, Kind.FLAG)


DURATION = "time_on_task_ms"


_REVIEW = (Column("review_status", Kind.ID), Column("reviewed_at", Kind.TIME))
# An export's answers in its own JSON, which names their questions. `label` has them as one text.
_ANSWERS = (Column("answers", Kind.ID, public=False), Column("gold_answers", Kind.ID, public=False))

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
        Column("started_at", Kind.TIME),
        Column(DURATION, Kind.DURATION, aliases=("TimeOnTaskInMs",)),
        Column("text_content", Kind.TEXT),
        Column("n_tokens", Kind.COUNT, aliases=("NumberOfTokens",)),
        Column("item_id", Kind.ID),
        Column("label", Kind.ID),
        Column("gold_label", Kind.ID),
        Column("reward", Kind.NUMBER),
        Column("currency", Kind.ID),
        *_REVIEW,
        *_ANSWERS,
        Column("skipped", Kind.FLAG, public=False),
        Column("page_id", Kind.TEXT, public=False),
        Column("file_job_id", Kind.TEXT, public=False),  # for a row that names no job
        Column("job_title", Kind.TEXT, public=False),
        Column("job_type", Kind.ID, public=False),
        Column("job_target", Kind.COUNT, public=False),
        Column("item_target", Kind.COUNT, public=False),  # how many tasks the item needs
        Column("untouched_items", Kind.COUNT, public=False),  # in the job, at the time of export
    ),
    "jobs": (
        Column("job_id", Kind.ID, required=True),
        Column("title", Kind.TEXT),
        Column("description", Kind.TEXT),
        Column("job_type", Kind.ID),
        Column("language", Kind.ID, aliases=("LanguageRequirement",)),
        Column("entities", Kind.TEXT),
        Column("n_entities", Kind.COUNT, aliases=("NumberOfEntities",)),
        Column("created_at", Kind.TIME, aliases=("CreationDate",)),
        Column("target_tasks", Kind.COUNT),
        Column("target_tokens", Kind.COUNT),
        Column("deadline_at", Kind.TIME, is_deadline=True),
        Column("closed_at", Kind.TIME, is_deadline=True),
        Column("hourly_rate", Kind.NUMBER),
        Column("reward", Kind.NUMBER),
        Column("readability", Kind.NUMBER),
        Column("target_items", Kind.COUNT),
        Column("labels_per_item", Kind.NUMBER),
        Column("priority", Kind.ID),  # a number or a word
        Column("depends_on", Kind.ID),
        Column("budget", Kind.NUMBER),
        Column("currency", Kind.ID),
        Column("fee_percent", Kind.SHARE),
        Column("hourly_basis", Kind.ID),
    ),
    "plans": (
        Column("scenario", Kind.ID, required=True),
        Column("job_id", Kind.ID, required=True),
        Column("contributor_id", Kind.ID),
        Column("people", Kind.NUMBER),
        Column("share", Kind.SHARE),
        Column("starts_on", Kind.TIME, aliases=("start", "start date", "from")),
        Column("ends_on", Kind.TIME, aliases=("end", "end date", "to", "until")),
        Column("target_tasks", Kind.COUNT),
    ),
    "calendar": (
        Column(
            "starts_on", Kind.TIME, required=True, aliases=("date", "start", "start date", "from")
        ),
        Column("ends_on", Kind.TIME, aliases=("end", "end date", "to", "until")),
        Column("contributor_id", Kind.ID),
        Column("job_id", Kind.ID),
        Column("share", Kind.SHARE),
        Column("note", Kind.TEXT),
    ),
    "labels": (
        Column("job_id", Kind.ID, required=True),
        Column("item_id", Kind.ID, required=True),
        Column("contributor_id", Kind.ID, required=True),
        Column("label", Kind.ID, required=True),
        Column("task_id", Kind.ID),
        Column("submitted_at", Kind.TIME),
        Column("gold_label", Kind.ID),
        Column("question", Kind.ID),
        Column("text_content", Kind.TEXT),
        Column("left_id", Kind.ID),
        Column("right_id", Kind.ID),
        *_REVIEW,
        *_ANSWERS,
        Column("skipped", Kind.FLAG, public=False),
        Column("file_job_id", Kind.TEXT, public=False),
    ),
    "gold": (
        Column("job_id", Kind.ID, required=True),
        Column("item_id", Kind.ID, required=True),
        Column("label", Kind.ID, required=True),
        Column("expert_id", Kind.ID),
        Column("question", Kind.ID),
    ),
    "events": (
        Column("task_id", Kind.ID, required=True),
        Column("event_type", Kind.ID, required=True),
        Column("occurred_at", Kind.TIME, required=True),
        Column("job_id", Kind.ID),
        Column("key", Kind.TEXT),
        Column("field", Kind.TEXT),
        Column("x", Kind.NUMBER),
        Column("y", Kind.NUMBER),
    ),
    "challenges": (
        Column("challenge_id", Kind.ID, required=True),
        Column("registration_start_at", Kind.TIME, required=True),
        Column("submission_end_at", Kind.TIME, required=True),
        Column("registration_end_at", Kind.TIME),
        Column("title", Kind.TEXT),
        Column("description", Kind.TEXT),
        Column("challenge_type", Kind.ID),
        Column("technologies", Kind.TEXT),
        Column("platforms", Kind.TEXT),
        Column("prize", Kind.NUMBER),
        Column("status", Kind.ID),
    ),
    "participations": (
        Column("challenge_id", Kind.ID, required=True),
        Column("contributor_id", Kind.ID, required=True),
        Column("registered_at", Kind.TIME),
        Column("submitted_at", Kind.TIME),
        Column("submitted", Kind.YES_NO),
        Column("score", Kind.NUMBER),
        Column("placement", Kind.COUNT),
        Column("won", Kind.YES_NO),
    ),
}
EXPORT_INPUTS = ("tasks", "labels")  # those that a platform's export can be


def unread_cells(table: str, columns: Sequence[Column]) -> str:
    """A query of what the first pass left as text, for the second."""
    return " union all ".join(
        f"select rowid as row_id, source_name, '{column.name}' as field, {column.name}_unread as text, "
        f"'{column.kind.name}' as kind from {table} where {column.name}_unread is not null"
        for column in columns
    )
