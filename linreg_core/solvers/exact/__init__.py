"""The normal equation, solved with care: factorise, substitute back, refine."""
