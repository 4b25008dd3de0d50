"""What pages have in common, and the page of rules. Each feature has its own views."""
