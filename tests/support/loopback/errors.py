"""Discord's error replies."""

ERRORS = {
    10003: (404, "Unknown Channel"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (403, "Thread is archived"),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation"),
    160005: (403, "Thread is locked"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class ApiError(Exception):
    def __init__(self, code=0, detail="", *, status=None, headers=None, extra=None):
        usual_status, text = ERRORS.get(code, (400, "Error"))
        super().__init__(f"{text}: {detail}" if detail else text)
        self.code = code
        self.status = status or usual_status
        self.headers = headers or {}
        self.body = {"code": code, "message": str(self), **(extra or {})}


class Violation(ApiError):
    """A request that is a bug in the bot, whatever the state of the world."""
