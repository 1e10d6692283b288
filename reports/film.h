/* A film shows several runs side by side: as a sheet of snapshots, and as an animation. */
#ifndef PMV_REPORTS_FILM_H
#define PMV_REPORTS_FILM_H

/* A frame's points are base64 of little-endian 16-bit x, y and colour, in these units. */
enum { PMV_FILM_UNITS_IN_SPACING = 32, PMV_FILM_FULL_COLOUR = 1000 };

#endif
