from dataclasses import dataclass, field


@dataclass(frozen=True)
class ReadOptions:
    """What the user has told us about their files."""

    columns: dict[str, str] = field(default_factory=dict)  # ours, or `input.ours`: theirs
    timezone: str = "UTC"
