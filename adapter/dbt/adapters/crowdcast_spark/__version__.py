version = "1.11.0"  # dbt asks which of its own versions an adapter is for
