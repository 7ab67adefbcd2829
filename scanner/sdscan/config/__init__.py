"""From a folder to a plan: the configuration, the plugins, and which rule covers which file."""
