from django.contrib import admin
from django.urls import include, path
from django.views.i18n import JavaScriptCatalog

from tienlen_site.static_files import static_file

urlpatterns = [
    path("static/<path:name>", static_file),
    path("i18n/", include("django.conf.urls.i18n")),
    path("i18n/catalog.js", JavaScriptCatalog.as_view(packages=["games"]), name="javascript_catalog"),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("", include("games.urls")),
]
