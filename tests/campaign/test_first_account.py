from campaign.account_links import first_account_path
from tests.support.forms import ACCOUNT


def test_the_link_makes_the_site_admin_and_works_once(client, django_user_model):
    path = first_account_path()
    assert client.post(path.replace("welcome/", "welcome/x"), ACCOUNT).status_code == 404
    assert client.post(path, ACCOUNT).status_code == 302
    assert client.post(path, ACCOUNT | {"username": "second"}).status_code == 404
    assert django_user_model.objects.get().is_superuser
