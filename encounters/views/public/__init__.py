"""The pages that anyone who may see the campaign can read. None of them stores anything."""
