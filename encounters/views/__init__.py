"""The pages. A view reads its request, calls one service or presenter, and renders. It imports no other view."""
