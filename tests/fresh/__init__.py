"""Tests that each need a new checkout, and so take too long for `workbook test`. ci/fresh runs them."""
