"""The Predict page: the model, and what prepares for any description."""
