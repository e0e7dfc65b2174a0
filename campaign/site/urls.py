from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("campaign.urls")),
    path("", include("encounters.urls")),
    path("c/<slug:slug>/", include("territories.urls")),
    path("admin/", admin.site.urls),
]
