"""What the app hands the page to store, and takes back from it. `storage` decides where it goes."""
