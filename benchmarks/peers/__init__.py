"""The peers' side of each benchmark. These run in an environment of their own."""
