"""The connection to Discord: replies, permissions, the rate limiter and the gateway."""
