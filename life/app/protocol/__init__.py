"""All that passes between a page and the app. A test holds the page and its HTML to these names."""
