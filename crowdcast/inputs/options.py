from dataclasses import dataclass, field


@dataclass(frozen=True)
class ReadOptions:
    """What the user has told us about their files."""

    columns: dict[str, str] = field(default_factory=dict)  # ours, or `input.ours`: theirs
    timezone: str = "UTC"
    date_order: str | None = None  # dmy, mdy or ymd
    decimal_mark: str | None = None  # point or comma
    max_unreadable_percent: int = 5
