"""How hard each answer is for people: a model of a person, and the games that it plays."""
