"""Where the site writes a date otherwise than Django does."""
