"""From a plan to a verdict: file stage, project stage, suppressions, baseline."""
