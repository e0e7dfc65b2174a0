from datetime import timedelta
from pathlib import Path

from csp.constants import NONE, SELF

from campaign import limits
from campaign.site import environment

DATA_FOLDER = environment.data_folder()
DEBUG = environment.debug()
SECRET_KEY = environment.secret_key(DATA_FOLDER)
DATABASES = {"default": environment.database(DATA_FOLDER)}

# `serve` adds the addresses that it listens on.
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
PUBLIC_URL = ""
if _address := environment.public_address():
    PUBLIC_URL = _address.geturl()
    _host = _address.hostname or ""
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    if _address.scheme == "https":
        SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
        SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
        SECURE_SSL_HOST = _address.netloc
        SECURE_REDIRECT_EXEMPT = ["^healthz$"]
        SECURE_HSTS_SECONDS = 180 * 24 * 3600
        # Django would also force HTTPS on every subdomain, for good. The club's other sites are not ours to bind.
        SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
PROXIES = environment.proxies() if PUBLIC_URL else []

MOCK_DISCORD = environment.mock_discord()

INSTALLED_APPS = [
    "campaign",
    "territories",
    "encounters",
    "campaign.site.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_filters",
    "django_htmx",
    "django_tables2",
]

MIDDLEWARE = [
    "campaign.site.cache.PageCache",
    "django.middleware.security.SecurityMiddleware",
    "campaign.site.compression.GZipExceptPictures",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "csp.middleware.CSPMiddleware",
    "campaign.site.faults.Faults",
    "campaign.site.sessions.Sessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "campaign.site.repeats.RepeatedForms",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "campaign.site.urls"
WSGI_APPLICATION = "campaign.site.wsgi.application"

# The wheel carries the templates beside this file; a checkout has them at its top.
_packaged = Path(__file__).parent / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_packaged if _packaged.is_dir() else Path(__file__).parents[2] / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["campaign.templatetags.campaign_tags", "campaign.templatetags.one_time_key"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaign.access.page_context",
            ],
        },
    }
]
MESSAGE_STORAGE = "campaign.site.messages.BriefCookieStorage"
FORM_RENDERER = "campaign.forms.Renderer"
DJANGO_TABLES2_TEMPLATE = "_table.html"

# Served straight from the packages, so that nobody has to run collectstatic.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
# By name and address together: a club shares one Wi-Fi, and nobody should be able to lock out a friend from afar.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "campaign.network.visitor_address"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# Otherwise each try during the pause would start it again.
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "campaign/locked_out.html"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

# The opening position posts two fields for each territory, and a pasted file may be three times
# its size once it is form-encoded.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 4 * limits.TERRITORIES
DATA_UPLOAD_MAX_MEMORY_SIZE = 3 * limits.FILE_BYTES

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"
DATE_FORMAT = "j F Y"
DATETIME_FORMAT = "j F Y, H:i"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "safe": {"()": "campaign.site.faults.WithoutSecrets", "format": "%(asctime)s %(name)s: %(message)s"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "safe"}},
    "root": {"handlers": ["stderr"]},
}
