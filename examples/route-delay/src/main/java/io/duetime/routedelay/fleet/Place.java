package io.duetime.routedelay.fleet;

/** A point on the ground. Distances treat the ground nearby as flat. */
public record Place(double latitude, double longitude) {
    private static final double METRES_PER_DEGREE = 111_195;

    public double metresTo(Place other) {
        return Math.hypot(eastTo(other), northTo(other));
    }

    public double eastTo(Place other) {
        return Math.IEEEremainder(other.longitude - longitude, 360) * metresPerDegreeEast();
    }

    public double northTo(Place other) {
        return (other.latitude - latitude) * METRES_PER_DEGREE;
    }

    public Place moved(double east, double north) {
        return new Place(latitude + north / METRES_PER_DEGREE, longitude + east / metresPerDegreeEast());
    }

    private double metresPerDegreeEast() {
        return METRES_PER_DEGREE * Math.cos(Math.toRadians(latitude));
    }
}
