"""What the operator sets in the back office: the name of the site, its chips and who may join."""
