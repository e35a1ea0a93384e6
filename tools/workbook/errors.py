"""Failures that the user can put right. Each message names the cause and the fix."""


class WorkbookError(Exception):
    """Something failed."""

    exit_status = 1


class UsageError(WorkbookError):
    """The call was wrong."""

    exit_status = 2


class ToolError(WorkbookError):
    """A program that we ran failed. Its log is shown, and searched for known causes."""

    def __init__(self, message: str, log: bytes, status: int = 1) -> None:
        super().__init__(message)
        self.log = log
        self.status = status
