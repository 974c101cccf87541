"""Everything that players and managers can do. This package knows nothing of Discord.

An action is a plain function whose first argument is a `Session`. It loads the state, applies the
rules and saves the result. `Casino.run` runs it in one transaction.
"""

from bot.casino.session import Casino, Clock, Session

__all__ = ["Casino", "Clock", "Session"]
