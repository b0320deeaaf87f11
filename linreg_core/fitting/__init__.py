"""From a Design to a Model, and the one way to predict."""
