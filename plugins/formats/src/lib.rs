//! Game logs and exchange formats.
