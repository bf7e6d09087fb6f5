"""What every method stands on: checks, distances, seeding and the driver."""
