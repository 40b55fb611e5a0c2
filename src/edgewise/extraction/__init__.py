"""Events and temporal linkages from trees."""
