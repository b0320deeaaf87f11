"""Inference, diagnostics and validation: short functions of one fitted model."""
