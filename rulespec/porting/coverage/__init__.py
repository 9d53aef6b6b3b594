"""Coverage: each rule's outcomes, crossed with the contexts that a port may handle apart."""
