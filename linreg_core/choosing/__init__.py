"""From a judgement and the user's settings to a Spec. Nothing is guessed here."""
