"""What stands between the network and the views: limits, headers, static files and probes."""
