from rulespec.core.tracing import Call, Function, Trace, trace

__all__ = ["Call", "Function", "Trace", "trace"]
