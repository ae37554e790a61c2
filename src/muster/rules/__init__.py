"""The rules as data: their models, loading, house rules and forgiving name look-up."""
