"""Read files and relations into typed tables under our column names."""
