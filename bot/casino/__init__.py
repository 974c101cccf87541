"""What people do: load, apply the rules, save, in one transaction. Knows no Discord.

An action is a plain function whose first argument is a `Session`; `Casino.run` runs it.
"""

from bot.casino.session import Casino, Clock, Session

__all__ = ["Casino", "Clock", "Session"]
