"""Qt item models, each a view of the fight that the controller holds."""
