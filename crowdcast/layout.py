"""Where the dbt project is."""

from pathlib import Path


def project_dir() -> Path:
    """A wheel carries the project inside the package; in a checkout it is the root."""
    package = Path(__file__).resolve().parent
    bundled = package / "dbt_project"
    return bundled if bundled.is_dir() else package.parent
