"""What a person types into the commonest forms."""

ACCOUNT = {"username": "olive", "password1": "a long phrase", "password2": "a long phrase"}

FORM = {
    "date": "2021-03-01", "soulstones": 25,
    "a_master": 1, "a_player": "Jon M", "a_stake": 35, "a_vp": 3,
    "b_master": 2, "b_player": "Emrys", "b_stake": 9, "b_vp": 1,
}  # fmt: skip
