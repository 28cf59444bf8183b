"""The only code that touches the browser: the page glue, the worker, the embed, and their HTML and CSS."""
