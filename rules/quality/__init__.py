"""Size limits and likely mistakes, under the ids and defaults of gdstyle."""
