// Texts that the admin's scripts word badly in Vietnamese, marked again so that our catalogue translates them.
// No page loads this file: only `makemessages` reads it.
ngettext("%(sel)s of %(cnt)s selected", "%(sel)s of %(cnt)s selected", 1);
