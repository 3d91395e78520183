"""Making, choosing and looking into variants."""
