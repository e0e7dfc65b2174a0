"""What several property tests draw from."""

from decimal import Decimal

from hypothesis import strategies as st

from encounters.rules.values import HouseRules

house_rules = st.builds(
    HouseRules,
    winning_share=st.sampled_from([Decimal(100), Decimal(60)]),
    staking_optional=st.booleans(),
    draws_salt=st.booleans(),
    last_stand=st.booleans(),
    unclaimed=st.sampled_from(["anyone", "landless", "decree"]),
    friendlies=st.booleans(),
    borders=st.booleans(),
    underdog=st.integers(0, 2),
)
