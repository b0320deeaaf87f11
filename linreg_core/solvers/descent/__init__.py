"""Gradient descent. It shares no arithmetic with the normal equation, so each checks the other."""
