class CrowdcastError(Exception):
    """A problem that the user can fix. The message names the cause and the remedy."""
