"""A system can count a new sheet against its rules for making a character."""


class Creation:
    pass
