"""The model of a team: each person keeps a week, hours and a pace. Its constants are not fitted."""
