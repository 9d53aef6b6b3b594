from rulespec.core.tracing import Call, Trace, trace

__all__ = ["Call", "Trace", "trace"]
