"""Code patterns: expressions and simple statements with holes."""
