"""report.html: one offline page over the published tables."""
