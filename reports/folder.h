/* The folder that a report goes into. Files appear whole or not at all. The folder remembers a
 * checksum of each file that pmv wrote, and a file that does not match is never overwritten. */
#ifndef PMV_REPORTS_FOLDER_H
#define PMV_REPORTS_FOLDER_H

#include <glib.h>
#include <stdbool.h>

typedef struct pmv_folder pmv_folder;

/* Creates it if need be, and makes sure that it can be written to, and by no other pmv. */
pmv_folder *pmv_folder_open(const char *path, GError **error);
void pmv_folder_close(pmv_folder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pmv_folder, pmv_folder_close)

char *pmv_folder_path(const pmv_folder *folder, const char *name);

/* Whether a file of this name is there that pmv did not write, or that was edited since. */
bool pmv_folder_holds_users(const pmv_folder *folder, const char *name, const GString *text);

/* A user's file of this name is first renamed, with a message. */
bool pmv_folder_write(pmv_folder *folder, const char *name, const GString *text, GError **error);

/* The same, and frees the text. */
bool pmv_folder_give(pmv_folder *folder, const char *name, GString *text, GError **error);

/* Makes the next STEM-N, and returns its path. */
char *pmv_folder_add_numbered(const pmv_folder *folder, const char *stem, GError **error);

/* The last of them that holds a file of this name, or NULL. */
char *pmv_folder_last_numbered(const pmv_folder *folder, const char *stem, const char *holding);

/* Moves those of the files that exist into a new folder, earlier-N. */
bool pmv_folder_set_aside(pmv_folder *folder, const char *const *names, GError **error);

/* Removes the files that match and are as pmv wrote them. */
bool pmv_folder_clear(pmv_folder *folder, const char *glob, GError **error);

/* Removes a temporary folder of files, and frees its path, which may be NULL. */
void pmv_remove_scratch(char *path);

#endif
