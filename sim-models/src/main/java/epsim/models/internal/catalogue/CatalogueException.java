package epsim.models.internal.catalogue;

/** The user named a provider, version or fix that does not exist, or an impossible combination of them. */
public final class CatalogueException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CatalogueException(String message) {
        super(message);
    }
}
