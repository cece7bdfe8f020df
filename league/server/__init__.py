"""Running the server: the data folder, access for phones on the LAN, health checks and logs."""
