"""Jobs that share people, simulated together: as things stand, under plans, and to give advice."""
